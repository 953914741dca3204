"""Running a scene: preparing, starting and ending it, and who and what is in it."""
