//! waygate's typed settings.
