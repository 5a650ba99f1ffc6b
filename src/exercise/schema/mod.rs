//! Holds the JSON Schema to the keys that the loader asks for.
