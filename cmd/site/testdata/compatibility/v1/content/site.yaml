title: Made-up results
description: A site that uses every stored format, on made-up rows.
baseURL: https://example.org/results/
author: The Recount authors
license: MIT
stylesheet: own.css
logo: logo.svg
