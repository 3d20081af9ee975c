"""Clusters a sheet of labelled texts with scikit-learn, told the number of labels.

Usage: lsa.py SHEET, with tests/accuracy on PYTHONPATH. Prints the CPU seconds after the imports.
"""

import sys
import time
from pathlib import Path

from corpora import load_sheet
from peers import lsa_clusters

if __name__ == "__main__":
    start = time.process_time()
    _, texts, labels = load_sheet(Path(sys.argv[1]))
    lsa_clusters(texts, len(set(labels)), seed=0)
    print(time.process_time() - start)
