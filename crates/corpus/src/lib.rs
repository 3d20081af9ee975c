//! Files to named documents, labels and tables.
