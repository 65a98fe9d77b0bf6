title: Test results
description: A site for testing pages. All of its rows are made up.
author: The test suite
license: CC-BY-4.0
stylesheet: own.css
logo: logo.svg
