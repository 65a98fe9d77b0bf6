title: Made-up results
description: Every row and number here is made up.
