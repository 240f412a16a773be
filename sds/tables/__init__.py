"""Reads the tables that people save."""
