//! The works that a methods paragraph can cite.

use textkin_cluster::{Criterion, Method};

/// How it is cited in the text, and its entry in the list.
pub type Reference = (&'static str, &'static str);

pub const NCD: Reference = (
    "Cilibrasi & Vitányi, 2005",
    "Cilibrasi, R., & Vitányi, P. M. B. (2005). Clustering by compression. IEEE Transactions on Information Theory, 51(4), 1523–1545.",
);
pub const DESIGN: Reference = (
    "Geweniger et al., 2009",
    "Geweniger, T., Schleif, F.-M., Hasenfuss, A., Hammer, B., & Villmann, T. (2009). Comparison of cluster algorithms for the analysis of text data using Kolmogorov complexity. In Advances in Neuro-Information Processing (ICONIP 2008). Springer.",
);
pub const HUNGARIAN: Reference = (
    "Kuhn, 1955",
    "Kuhn, H. W. (1955). The Hungarian method for the assignment problem. Naval Research Logistics Quarterly, 2, 83–97.",
);
pub const COHEN: Reference = (
    "Cohen, 1960",
    "Cohen, J. (1960). A coefficient of agreement for nominal scales. Educational and Psychological Measurement, 20(1), 37–46.",
);
pub const FLEISS: Reference = (
    "Fleiss, 1971",
    "Fleiss, J. L. (1971). Measuring nominal scale agreement among many raters. Psychological Bulletin, 76(5), 378–382.",
);
pub const KAPPA_WORDS: Reference = (
    "Landis & Koch, 1977",
    "Landis, J. R., & Koch, G. G. (1977). The measurement of observer agreement for categorical data. Biometrics, 33(1), 159–174.",
);
pub const SILHOUETTE: Reference = (
    "Rousseeuw, 1987",
    "Rousseeuw, P. J. (1987). Silhouettes: A graphical aid to the interpretation and validation of cluster analysis. Journal of Computational and Applied Mathematics, 20, 53–65.",
);

pub fn of_method(method: Method) -> Reference {
    match method {
        Method::MedianKMeans | Method::MedianNeuralGas => (
            "Cottrell et al., 2006",
            "Cottrell, M., Hammer, B., Hasenfuß, A., & Villmann, T. (2006). Batch and median neural gas. Neural Networks, 19(6–7), 762–771.",
        ),
        Method::RelationalNeuralGas => (
            "Hammer & Hasenfuss, 2007",
            "Hammer, B., & Hasenfuss, A. (2007). Relational neural gas. In KI 2007: Advances in Artificial Intelligence (pp. 190–204). Springer.",
        ),
        Method::Spectral => (
            "von Luxburg, 2007",
            "von Luxburg, U. (2007). A tutorial on spectral clustering. Statistics and Computing, 17(4), 395–416.",
        ),
        Method::AffinityPropagation => (
            "Frey & Dueck, 2007",
            "Frey, B. J., & Dueck, D. (2007). Clustering by passing messages between data points. Science, 315(5814), 972–976.",
        ),
        Method::KMeans => (
            "Lloyd, 1982",
            "Lloyd, S. P. (1982). Least squares quantization in PCM. IEEE Transactions on Information Theory, 28(2), 129–137.",
        ),
        Method::KernelKMeans => (
            "Dhillon et al., 2004",
            "Dhillon, I. S., Guan, Y., & Kulis, B. (2004). Kernel k-means, spectral clustering and normalized cuts. In Proceedings of KDD 2004 (pp. 551–556). ACM.",
        ),
        Method::FuzzyKMeans => (
            "Bezdek, 1981",
            "Bezdek, J. C. (1981). Pattern recognition with fuzzy objective function algorithms. Plenum Press.",
        ),
        Method::GaussianMixture => (
            "Dempster et al., 1977",
            "Dempster, A. P., Laird, N. M., & Rubin, D. B. (1977). Maximum likelihood from incomplete data via the EM algorithm. Journal of the Royal Statistical Society B, 39(1), 1–38.",
        ),
        Method::SparseKMeans => (
            "Witten & Tibshirani, 2010",
            "Witten, D. M., & Tibshirani, R. (2010). A framework for feature selection in clustering. Journal of the American Statistical Association, 105(490), 713–726.",
        ),
    }
}

pub fn of_criterion(criterion: Criterion) -> Option<Reference> {
    Some(match criterion {
        Criterion::Gap => (
            "Tibshirani et al., 2001",
            "Tibshirani, R., Walther, G., & Hastie, T. (2001). Estimating the number of clusters in a data set via the gap statistic. Journal of the Royal Statistical Society B, 63(2), 411–423.",
        ),
        Criterion::CrossValidation => (
            "Wang, 2010",
            "Wang, J. (2010). Consistent selection of the number of clusters via crossvalidation. Biometrika, 97(4), 893–904.",
        ),
        Criterion::PredictionStrength => (
            "Tibshirani & Walther, 2005",
            "Tibshirani, R., & Walther, G. (2005). Cluster validation by prediction strength. Journal of Computational and Graphical Statistics, 14(3), 511–528.",
        ),
        Criterion::Silhouette => SILHOUETTE,
        Criterion::Elbow | Criterion::MixtureBic => return None,
    })
}
