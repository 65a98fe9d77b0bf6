<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://example.org/results/feed.xml</id>
  <title>Made-up results</title>
  <updated>2026-12-08T00:00:00Z</updated>
  <author>
    <name>The Recount authors</name>
  </author>
  <link rel="self" href="https://example.org/results/feed.xml"></link>
  <link rel="alternate" href="https://example.org/results/"></link>
  <entry>
    <id>https://example.org/results/benchmarks/board/</id>
    <title>Made-up models on 24 tasks</title>
    <published>2026-12-01T00:00:00Z</published>
    <updated>2026-12-08T00:00:00Z</updated>
    <link rel="alternate" href="https://example.org/results/benchmarks/board/"></link>
    <summary>A reconstruction, from rows made up to agree with published totals. Which model passes the most tasks?</summary>
    <rights>Source: Made-up rows.</rights>
  </entry>
  <entry>
    <id>https://example.org/results/benchmarks/board/#since-releases/2026-12-01.json</id>
    <title>1 model joined: Made-up models on 24 tasks</title>
    <published>2026-12-08T00:00:00Z</published>
    <updated>2026-12-08T00:00:00Z</updated>
    <link rel="alternate" href="https://example.org/results/benchmarks/board/#study.updates"></link>
    <summary>1 model joined: oak. Reconstruction: these rows were made up, and come from no real run. Where they were made to agree with published totals, nothing finer than those totals means anything.</summary>
    <rights>Source: Made-up rows.</rights>
  </entry>
  <entry>
    <id>https://example.org/results/benchmarks/prompts/</id>
    <title>A short prompt against a long one</title>
    <published>2026-12-01T00:00:00Z</published>
    <updated>2026-12-08T00:00:00Z</updated>
    <link rel="alternate" href="https://example.org/results/benchmarks/prompts/"></link>
    <summary>A reconstruction, from rows made up to agree with published totals. Does the short prompt save tokens, and does it pass as often?</summary>
    <rights>Source: Made-up rows.</rights>
  </entry>
</feed>
