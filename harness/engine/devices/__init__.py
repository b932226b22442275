"""Finds, locks and prepares Android devices through adb."""
