"""As much of comtypes as pyttsx3 uses."""
