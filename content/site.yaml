title: Recount
description: Results of AI-agent benchmarks, recomputed from the rows behind them.
author: The Recount authors
license: MIT
featured: [nonobench]
