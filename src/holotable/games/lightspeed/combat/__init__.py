"""Fights on foot."""
