// Lists what is clipped or overlaps in each section's chart, and counts the pieces of text it measured.
(() => {
  const SLACK = 0.5; // pixels

  /** A box for each line of text. Those on a stack's segment are meant to lie on a mark. */
  function textBoxes(chart) {
    const boxes = [];
    const texts = document.createTreeWalker(chart, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      if (!node.data.trim() || node.parentElement.closest("title")) continue;

      const kind = node.parentElement.closest(".rc-inside, .rc-on-faded") ? "inside" : "text";
      const range = document.createRange();
      range.selectNodeContents(node);
      for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
        const trim = height * 0.15; // a line's box is taller than its ink
        if (width > 0) boxes.push({ name: node.data, kind, left, right, top: top + trim, bottom: bottom - trim });
      }
    }
    return boxes;
  }

  function markBoxes(chart) {
    const boxes = [];
    const marks = ".rc-fill, .rc-segment, .rc-range, .rc-whisker, .rc-on-bar, .rc-dot, .rc-ring, .rc-disc";
    for (const mark of chart.querySelectorAll(marks)) {
      const { left, right, top, bottom, width } = mark.getBoundingClientRect();
      if (width > 0) boxes.push({ name: mark.getAttribute("class"), kind: "mark", left, right, top, bottom });
    }
    return boxes;
  }

  function* labelsLeavingSegments(chart) {
    for (const label of chart.querySelectorAll("text.rc-inside, text.rc-on-faded")) {
      const text = label.getBoundingClientRect();
      const segment = label.parentElement.querySelector("rect").getBoundingClientRect();
      if (text.left < segment.left || text.right > segment.right) yield `"${label.textContent}" leaves its segment`;
    }
  }

  /** A heat map's cell is a table's on a page, and a rectangle in a picture. */
  function* textLeavingCells(chart) {
    for (const holder of chart.querySelectorAll("td, th, rect[shape-rendering]:has(+ text > tspan)")) {
      const range = document.createRange();
      range.selectNodeContents(holder.matches("rect") ? holder.nextElementSibling : holder);
      const text = { ...range.getBoundingClientRect().toJSON(), name: range.toString() };
      if (text.width > 0) yield* clipped([text], holder.getBoundingClientRect());
    }
  }

  /** The chart, and all that can be scrolled into it. */
  function frameOf(chart) {
    const frame = chart.getBoundingClientRect().toJSON();
    const scroller = chart.querySelector(".rc-heatmap");
    if (scroller) frame.right += scroller.scrollWidth - scroller.clientWidth;
    return frame;
  }

  function* crossedMinusSigns(chart) {
    const zero = chart.querySelector(".rc-behind .rc-base")?.getBoundingClientRect().left;
    for (const label of chart.querySelectorAll("text.rc-value")) {
      const text = label.getBoundingClientRect();
      const backing = label.parentElement.querySelector(".rc-backing")?.getBoundingClientRect();
      const negative = text.width > 0 && label.textContent.trim().startsWith("-");
      const crossed = text.left - 3 < zero && zero < text.right;
      const backed = backing?.left < zero && zero < backing.right;
      if (negative && crossed && !backed) yield `the zero line crosses "${label.textContent}"`;
    }
  }

  function* clipped(boxes, frame) {
    for (const box of boxes) {
      const atSides = box.left < frame.left - SLACK || box.right > frame.right + SLACK;
      const atEnds = box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;
      if (atSides || atEnds) yield `"${box.name}" is clipped`;
    }
  }

  /** The boxes of text come before those of marks. */
  function* overlaps(boxes) {
    for (const [i, a] of boxes.entries()) {
      for (const b of boxes.slice(i + 1)) {
        if (a.kind !== "text" && b.kind === "mark") continue;
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > SLACK && down > SLACK) yield `"${a.name}" overlaps "${b.name}"`;
      }
    }
  }

  const faults = [];
  let measured = 0;
  for (const section of document.querySelectorAll("section")) {
    const chart = section.querySelector(":scope > .rc-chart, :scope > svg");
    const texts = textBoxes(chart);
    const boxes = [...texts, ...markBoxes(chart)];
    const found = [
      ...labelsLeavingSegments(chart),
      ...textLeavingCells(chart),
      ...crossedMinusSigns(chart),
      ...clipped(boxes, frameOf(chart)),
      ...overlaps(boxes),
    ];
    faults.push(...found.map((fault) => `${section.id}: ${fault}`));
    measured += texts.length;
  }
  return { faults, measured };
})();
