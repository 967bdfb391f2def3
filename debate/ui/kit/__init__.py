"""Pieces that every screen shares."""
