"""Pictures of fights and studies: phase bars, plots and the HTML page."""
