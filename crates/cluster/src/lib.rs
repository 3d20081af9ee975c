//! Clustering, agreement and the choice of k.
