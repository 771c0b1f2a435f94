import { version } from "hitgrid";
import { element, show } from "./page.js";
import { showShapesFrame } from "./shapes-view.js";
import { showSwarmFrame } from "./swarm-view.js";

const currentView = () => (location.hash === "#shapes" ? "shapes" : "swarm");

function switchView() {
  for (const link of document.querySelectorAll("a")) {
    const name = link.hash.slice(1);
    link.ariaCurrent = String(name === currentView());
    element(`${name}-view`, HTMLElement).hidden = name !== currentView();
  }
}

function animate() {
  if (currentView() === "shapes") showShapesFrame();
  else showSwarmFrame();
  requestAnimationFrame(animate);
}

show("version", version);
addEventListener("hashchange", switchView);
switchView();
animate();
