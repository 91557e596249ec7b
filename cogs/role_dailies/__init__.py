"""A larger daily for the holders of chosen roles."""
