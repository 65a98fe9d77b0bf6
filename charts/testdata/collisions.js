// Lists what is clipped or overlaps in each section's chart, and counts the pieces of text it measured.
(() => {
  const faults = [];
  let measured = 0;
  for (const section of document.querySelectorAll("section")) {
    const chart = section.querySelector(":scope > .rc-chart, :scope > svg");
    const frame = chart.getBoundingClientRect();
    const boxes = [];
    const add = (name, rect, trim, kind) => {
      if (rect.width > 0) boxes.push({ name, kind, left: rect.left, right: rect.right, top: rect.top + trim, bottom: rect.bottom - trim });
    };
    const texts = document.createTreeWalker(chart, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      if (!node.data.trim() || node.parentElement.closest("title")) continue;
      const range = document.createRange();
      range.selectNodeContents(node);
      // A line's box is taller than its ink.
      for (const rect of range.getClientRects()) add(node.data, rect, rect.height * 0.15, node.parentElement.closest(".rc-inside") ? "inside" : "text");
    }
    measured += boxes.length;
    for (const mark of chart.querySelectorAll(".rc-fill, .rc-segment, .rc-range, .rc-whisker, .rc-on-bar")) {
      add(mark.getAttribute("class"), mark.getBoundingClientRect(), 0, "mark");
    }
    for (const label of chart.querySelectorAll("text.rc-inside")) {
      const [inner, outer] = [label, label.parentElement.querySelector("rect")].map((each) => each.getBoundingClientRect());
      if (inner.left < outer.left || inner.right > outer.right) faults.push(`${section.id}: "${label.textContent}" leaves its segment`);
    }
    const zero = chart.querySelector(".rc-behind .rc-base")?.getBoundingClientRect().left;
    for (const label of chart.querySelectorAll("text.rc-value")) {
      const [text, backing] = [label, label.parentElement.querySelector(".rc-backing")].map((each) => each?.getBoundingClientRect());
      const crossed = text.width > 0 && label.textContent.trim().startsWith("-") && text.left - 3 < zero && zero < text.right;
      if (crossed && !(backing?.left < zero && zero < backing.right)) faults.push(`${section.id}: the zero line crosses "${label.textContent}"`);
    }
    boxes.forEach((a, i) => {
      if (a.left < frame.left - 0.5 || a.right > frame.right + 0.5 || a.top < frame.top - 0.5 || a.bottom > frame.bottom + 0.5) {
        faults.push(`${section.id}: "${a.name}" is clipped`);
      }
      for (const b of boxes.slice(i + 1)) {
        if (a.kind !== "text" && b.kind === "mark") continue;
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 0.5 && down > 0.5) faults.push(`${section.id}: "${a.name}" overlaps "${b.name}"`);
      }
    });
  }
  return { faults, measured };
})();
