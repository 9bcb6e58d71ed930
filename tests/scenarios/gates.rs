//! Building, dialling and crossing, as players do it.
