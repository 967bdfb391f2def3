// The shapes live in the page's session, so a drawing outlasts the canvas being taken off the screen.
// The tab keeps them too, for a reload.
const KEPT = "spec-debate-sketch";

export default function ({ parentElement: root, data, setStateValue }) {
  const canvas = root.querySelector("canvas");
  if (canvas.onpointerdown) return;
  const pen = canvas.getContext("2d");
  const words = root.querySelector("input");
  const tools = [...root.querySelectorAll("[data-tool]")];
  let shapes = [...data.shapes];
  let tool = "pen";
  let drawing = null;
  let writingAt = null;

  function draw() {
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, { fillStyle: "#1c2030", strokeStyle: "#1c2030", lineWidth: 3, lineCap: "round", lineJoin: "round" });
    Object.assign(pen, { font: "22px sans-serif", textBaseline: "middle" });
    for (const { kind, points, text } of drawing ? [...shapes, drawing] : shapes) {
      const [[x, y], [lastX, lastY]] = [points[0], points.at(-1)];
      pen.beginPath();
      if (kind === "words") pen.fillText(text, x, y);
      else if (kind === "box") pen.rect(x, y, lastX - x, lastY - y);
      else points.forEach((point) => pen.lineTo(...point));
      pen.stroke();
    }
  }

  function keep(changed) {
    [shapes, drawing] = [changed, null];
    draw();
    try { sessionStorage.setItem(KEPT, JSON.stringify({ [data.sheet]: shapes })); } catch {}
    setStateValue("sketch", { shapes, png: shapes.length ? canvas.toDataURL("image/png").split(",")[1] : "" });
  }

  function place(event) {
    const scale = canvas.width / canvas.clientWidth;
    return [Math.round(event.offsetX * scale), Math.round(event.offsetY * scale)];
  }

  canvas.onpointerdown = (event) => {
    if (tool === "words" || event.button) return;
    canvas.setPointerCapture(event.pointerId);
    drawing = { kind: tool, points: [place(event)] };
  };
  canvas.onpointermove = (event) => {
    if (!drawing) return;
    drawing.points = [...(drawing.kind === "box" ? drawing.points.slice(0, 1) : drawing.points), place(event)];
    draw();
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    if (drawing?.points.length > 1) keep([...shapes, drawing]);
    drawing = null;
  };
  canvas.onclick = (event) => {
    if (tool !== "words") return;
    writingAt = place(event);
    Object.assign(words.style, { left: `${event.offsetX}px`, top: `${event.offsetY}px` });
    Object.assign(words, { hidden: false, value: "" }).focus();
  };
  words.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Enter") words.blur();
  };
  words.onblur = () => {
    if (words.value.trim()) keep([...shapes, { kind: "words", points: [writingAt], text: words.value }]);
    Object.assign(words, { hidden: true, value: "" });
  };
  for (const button of tools) {
    button.onclick = () => {
      tool = button.dataset.tool;
      tools.forEach((other) => other.setAttribute("aria-pressed", other === button));
    };
  }
  root.querySelector("#undo").onclick = () => keep(shapes.slice(0, -1));
  root.querySelector("#clear").onclick = () => keep([]);
  let stored = [];
  try { stored = JSON.parse(sessionStorage.getItem(KEPT))?.[data.sheet] ?? []; } catch {}
  if (!shapes.length && stored.length) keep(stored);
  else draw();
}
