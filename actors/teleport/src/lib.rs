//! The actor that runs the flow for login, logout, death and portals.
