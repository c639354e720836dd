"""An error in a user's agent is reported in one line, which points into the user's file."""

import traceback
from pathlib import Path

_OUR_CODE = Path(__file__).parent.parent


def describe(error: BaseException) -> str:
    """Return an error as one line, with the last line of the agent's own file in its traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    user_frames = [frame for frame in frames if not Path(frame.filename).is_relative_to(_OUR_CODE)]
    message = f"{type(error).__name__}: {error}"
    if not user_frames:
        return message
    # The outermost frame is in the agent's file. Frames in other files are its libraries'.
    agent_file = user_frames[0].filename
    place = [frame for frame in user_frames if frame.filename == agent_file][-1]
    # Code that has travelled to a worker has lost the name of its file.
    source = place.name if place.filename.startswith("<") else place.filename
    return f"{message} (in {source}, line {place.lineno})"
