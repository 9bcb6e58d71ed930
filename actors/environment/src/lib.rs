//! The actor that keeps the clock, calendar, sky and weather.
