"""Roles for sale in the shop."""
