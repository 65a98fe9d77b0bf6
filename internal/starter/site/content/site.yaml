edition: 2
title: Benchmark results
description: Every number here is recomputed from the attempts behind it.
# author: Your name or team
# license: CC-BY-4.0
# baseURL: https://example.org/results/
