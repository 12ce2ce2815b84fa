"""Extensions for devices and web services."""
