"""Importing ten times the polygons should take at most fifteen times as long."""

import json
import time

import numpy as np
import shapely

from mapgraph.readers import read_map


def provinces(count):
    points = shapely.multipoints(np.random.default_rng(1).uniform(0, 20, (count, 2)))
    frame = shapely.box(0, 0, 20, 20)
    cells = shapely.intersection(shapely.get_parts(shapely.voronoi_polygons(points)), frame)
    features = [
        {"type": "Feature", "properties": {"id": at}, "geometry": cell.__geo_interface__}
        for at, cell in enumerate(cells)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def seconds(count):
    data, times = provinces(count), []
    for _ in range(3):
        start = time.process_time()
        chart = read_map(data).chart
        times.append(time.process_time() - start)
        assert len(chart.sectors) == count
    return min(times)


def run():
    small, large = seconds(1_000), seconds(10_000)
    print(f"Import of 1,000 polygons: {small:.2f} s")
    print(f"Import of 10,000 polygons: {large:.2f} s")
    print(f"Ratio: {large / small:.1f} (at most 15)")


if __name__ == "__main__":
    run()
