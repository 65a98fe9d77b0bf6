<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://example.org/results/feed.xml</id>
  <title>Made-up results</title>
  <subtitle>A site that uses every stored format, on made-up rows.</subtitle>
  <updated>2026-01-02T00:00:00Z</updated>
  <author>
    <name>The Recount authors</name>
  </author>
  <link rel="self" href="https://example.org/results/feed.xml"></link>
  <link rel="alternate" href="https://example.org/results/"></link>
  <entry>
    <id>https://example.org/results/benchmarks/trial/</id>
    <title>A made-up trial</title>
    <published>2026-01-01T00:00:00Z</published>
    <updated>2026-01-02T00:00:00Z</updated>
    <link rel="alternate" href="https://example.org/results/benchmarks/trial/"></link>
    <summary>A reconstruction, from rows made up to agree with published totals. 46 made-up attempts, in a study that uses the whole format.</summary>
    <category term="made-up"></category>
  </entry>
  <entry>
    <id>https://example.org/results/benchmarks/finished/</id>
    <title>A made-up finished document</title>
    <published>2026-01-01T00:00:00Z</published>
    <updated>2026-01-01T00:00:00Z</updated>
    <link rel="alternate" href="https://example.org/results/benchmarks/finished/"></link>
  </entry>
</feed>
