//! The actor that owns the connection and the server's objects.
