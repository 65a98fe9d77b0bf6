<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url>
    <loc>https://example.org/results/</loc>
  </url>
  <url>
    <loc>https://example.org/results/benchmarks/</loc>
  </url>
  <url>
    <loc>https://example.org/results/about/</loc>
  </url>
  <url>
    <loc>https://example.org/results/benchmarks/finished/</loc>
    <lastmod>2026-01-01</lastmod>
  </url>
  <url>
    <loc>https://example.org/results/benchmarks/trial/</loc>
    <lastmod>2026-01-02</lastmod>
  </url>
</urlset>
