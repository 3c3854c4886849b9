"""Other libraries' searches. Each gets its structure built and its input encoded beforehand."""

from functools import partial
from string import ascii_lowercase

import igraph
import networkx
import numpy as np
import rustworkx
from scipy.sparse.csgraph import breadth_first_order
from scipy.spatial import cKDTree


def route_finders(graph):
    """Functions from two nodes to a shortest route, for a networkx graph of nodes 0, 1, 2..."""
    edges = list(graph.edges)
    by_igraph = igraph.Graph(len(graph), edges)
    by_rustworkx = rustworkx.PyGraph()
    by_rustworkx.add_nodes_from(range(len(graph)))
    by_rustworkx.add_edges_from_no_data(edges)
    # Floats and 32-bit indices, or scipy would convert the matrix on every call.
    matrix = networkx.to_scipy_sparse_array(graph, range(len(graph)), dtype=float)
    matrix.indices, matrix.indptr = matrix.indices.astype("i4"), matrix.indptr.astype("i4")

    def with_rustworkx(start, end):
        return rustworkx.graph_dijkstra_shortest_paths(by_rustworkx, start, end)[end]

    def with_scipy(start, end):
        _, parents = breadth_first_order(matrix, end)
        route = [start]
        while route[-1] != end:
            route.append(parents[route[-1]])
        return route

    return {
        "networkx": partial(networkx.bidirectional_shortest_path, graph),
        "igraph": by_igraph.get_shortest_path,
        "rustworkx": with_rustworkx,
        "scipy": with_scipy,
    }


def point(letters):
    return np.array([ascii_lowercase.index(letter) for letter in letters], float)


def par_by_tree(words):
    """A function from a lock's point to its par, by a k-d tree whose axes wrap."""
    tree = cKDTree([point(word) for word in words], boxsize=len(ascii_lowercase))
    return lambda at: tree.query(at, p=1)[0]
