edition: 2
title: Made-up results
baseURL: https://example.org/results/
author: The Recount authors
license: MIT
