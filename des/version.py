VERSION = "0.3.0.dev0"
LOG_FORMAT = 3
TABLE_LABEL = "played at the table"  # in the header of a log that no seed gives again
