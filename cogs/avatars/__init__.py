"""Members' avatars in pictures. They are kept only in memory."""
