//! An LZMA encoder shaped for all-pairs compression.
