"""Newick and NEXUS in Biopython, DendroPy and commonnexus."""

import dendropy
import numpy
import pytest
from Bio import Phylo
from Bio.Phylo.TreeConstruction import DistanceMatrix, DistanceTreeConstructor
from commonnexus import Nexus
from scipy.cluster.hierarchy import average, cophenet
from scipy.spatial.distance import squareform


def paths(tree, names):
    leaves = {leaf.name: leaf for leaf in tree.get_terminals()}
    return [[tree.distance(leaves[a], leaves[b]) for b in names] for a in names]


@pytest.mark.parametrize("name", ["dendrogram.nwk", "neighbour-joining.nwk"])
def test_dendropy_finds_every_name(results, name):
    tree = dendropy.Tree.get(data=results.text(name), schema="newick")
    leaves = [leaf.taxon.label for leaf in tree.leaf_node_iter()]
    assert sorted(leaves) == sorted(results.names)


def test_the_dendrogram_is_scipys(results):
    tree = Phylo.read(results.folder / "dendrogram.nwk", "newick")
    joins = squareform(cophenet(average(squareform(results.matrix()))))
    numpy.testing.assert_allclose(paths(tree, results.names), 2 * joins, atol=1e-5)


def test_by_default_it_is_of_the_auto_distances(analyse, texts):
    results = analyse(texts)
    tree = Phylo.read(results.folder / "dendrogram.nwk", "newick")
    distances = results.sheet("auto-distances.csv", index_col=0).to_numpy()
    joins = squareform(cophenet(average(squareform(distances))))
    numpy.testing.assert_allclose(paths(tree, results.names), 2 * joins, atol=1e-5)


def test_the_joined_tree_is_biopythons(results):
    tree = Phylo.read(results.folder / "neighbour-joining.nwk", "newick")
    lower = [row[: at + 1] for at, row in enumerate(results.matrix().tolist())]
    expected = DistanceTreeConstructor().nj(DistanceMatrix(results.names, lower))
    numpy.testing.assert_allclose(
        paths(tree, results.names), paths(expected, results.names), atol=1e-5
    )


def test_nexus_holds_the_names_and_the_matrix(results):
    nexus = results.text("matrix.nex")
    taxa = dendropy.DataSet.get(data=nexus, schema="nexus").taxon_namespaces[0]
    assert taxa.labels() == results.names
    matrix = Nexus(nexus).DISTANCES.get_matrix()
    read = [[float(matrix[a][b]) for b in results.names] for a in results.names]
    assert (read == results.matrix()).all()
