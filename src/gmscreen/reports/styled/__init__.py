"""Sheets, tables and the calendar as lines of styled text, fitted to a terminal's width."""
