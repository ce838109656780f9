const order = new Intl.Collator("en", { numeric: true });

for (const button of document.querySelectorAll("th button")) {
  button.onclick = () => {
    const head = button.parentElement, body = head.closest("table").tBodies[0];
    const numeric = body.rows[0]?.cells[head.cellIndex].className === "number";
    const descending = head.ariaSort ? head.ariaSort === "ascending" : numeric;
    for (const other of head.parentElement.cells) other.removeAttribute("aria-sort");
    head.ariaSort = descending ? "descending" : "ascending";
    const text = (row) => row.cells[head.cellIndex].textContent;
    const compare = (a, b) => (numeric ? text(a) - text(b) : order.compare(text(a), text(b)));
    body.append(...[...body.rows].sort((a, b) => (descending ? compare(b, a) : compare(a, b))));
  };
}

for (const input of document.querySelectorAll("input")) {
  input.oninput = () => {
    for (const row of document.getElementById(input.dataset.table).tBodies[0].rows) {
      const text = [...row.cells].slice(0, -1).map((cell) => cell.textContent).join(" ");
      row.hidden = !text.toLowerCase().includes(input.value.trim().toLowerCase());
    }
  };
}

const style = Object.entries({
  node: {
    label: "data(label)", "font-size": 13, width: 20, height: 20, "background-color": "#8A8A8A",
    "text-wrap": "wrap", "text-max-width": 130, "text-outline-color": "#fff", "text-outline-width": 2,
  },
  "node.predicted": { shape: "diamond", width: 26, height: 26, "background-color": "#F0E442", "border-width": 1 },
  "node.disease": { shape: "round-rectangle", width: 30, "background-color": "#4D4D4D" },
  "node.asked": { width: 50, height: 34, "font-weight": "bold", "font-size": 16 },
  "node.up": { shape: "triangle", "background-color": "#D55E00" },
  "node.down": { shape: "vee", "background-color": "#0072B2" },
  edge: { width: 1.6, "line-color": "#aaa", "curve-style": "bezier" },
  "edge.up": { "line-color": "#D55E00", "target-arrow-color": "#D55E00", "target-arrow-shape": "triangle" },
  "edge.down": { "line-color": "#0072B2", "target-arrow-color": "#0072B2", "target-arrow-shape": "tee" },
  "edge.predicted": { "line-style": "dashed" },
  "edge.relative": { "line-style": "dotted" },
  "edge.similar": { width: "mapData(weight, 0.3, 1, 1, 5)", label: "data(weight)", "font-size": 10, color: "#595959" },
  ".faded": { opacity: 0.12 },
}).map(([selector, style]) => ({ selector, style }));

const drawn = {};
for (const [id, elements] of Object.entries(networks)) {
  const container = document.getElementById(id);
  // The wheel scrolls the page until the reader has clicked the network.
  const network = (drawn[id] = cytoscape({ container, elements, style, maxZoom: 2, userZoomingEnabled: false, layout: { name: "circle" } }));
  network.layout({ name: "cose", animate: false, nodeDimensionsIncludeLabels: true, idealEdgeLength: 70, nodeRepulsion: 40000 }).run();
  // Stretch the layout over the whole frame, so that the labels keep their size.
  const box = network.nodes().boundingBox({ includeLabels: false });
  network.nodes().positions((node) => ({
    x: ((node.position("x") - box.x1) / box.w) * (network.width() - 160),
    y: ((node.position("y") - box.y1) / box.h) * (network.height() - 80),
  }));
  network.fit(undefined, 15);
  network.on("tap", ({ target }) => {
    network.userZoomingEnabled(true).elements().removeClass("faded");
    if (target.isNode?.()) network.elements().not(target.closedNeighborhood()).addClass("faded");
  });
}
