<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://example.org/results/</loc>
  </url>
  <url>
    <loc>https://example.org/results/benchmarks/</loc>
  </url>
  <url>
    <loc>https://example.org/results/benchmarks/board/</loc>
    <lastmod>2026-12-08</lastmod>
  </url>
  <url>
    <loc>https://example.org/results/benchmarks/prompts/</loc>
    <lastmod>2026-12-08</lastmod>
  </url>
</urlset>
