"""Agents of her own."""
