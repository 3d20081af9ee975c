//! The works that a methods paragraph can cite.

use textkin_cluster::Criterion;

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

pub const BOTTLENECK: Reference = (
    "Slonim et al., 2002",
    "Slonim, N., Friedman, N., & Tishby, N. (2002). Unsupervised document classification using sequential information maximization. In Proceedings of SIGIR 2002 (pp. 129–136). ACM.",
);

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

pub const DELTA: Reference = (
    "Smith & Aldridge, 2011",
    "Smith, P. W. H., & Aldridge, W. (2011). Improving authorship attribution: Optimizing Burrows’ Delta method. Journal of Quantitative Linguistics, 18(1), 63–88.",
);
pub const IMPOSTORS: Reference = (
    "Koppel & Winter, 2014",
    "Koppel, M., & Winter, Y. (2014). Determining if two documents are written by the same author. Journal of the Association for Information Science and Technology, 65(1), 178–187.",
);
pub const TFIDF: Reference = (
    "Salton & Buckley, 1988",
    "Salton, G., & Buckley, C. (1988). Term-weighting approaches in automatic text retrieval. Information Processing & Management, 24(5), 513–523.",
);
pub const WARD: Reference = (
    "Ward, 1963",
    "Ward, J. H. (1963). Hierarchical grouping to optimize an objective function. Journal of the American Statistical Association, 58(301), 236–244.",
);
