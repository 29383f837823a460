// Flies a lander over the Moon. Farpoint keeps the world, the camera and the ground; three.js draws them.

import { Ground, type Patch, type Scene, Session, init } from "farpoint";
import * as THREE from "three";

await init();
const session = Session.open(`
  start = "2026-03-27T00:00:00Z"

  [[entity]]
  name = "eagle"
  frame = "moon"
  landed = { latitude = 26.13, longitude = 3.63 }
  thrusters = { main = 5 }
`);
session.execute("burn eagle radial-out 25");
session.execute("look eagle from 40m phase 75 tilt 12 in 0s");
const ground = new Ground(session);

const renderer = new THREE.WebGLRenderer({ antialias: true, logarithmicDepthBuffer: true });
const camera = new THREE.PerspectiveCamera(50, 1, 0.5, 1e8);
const [stage, sun] = [new THREE.Scene(), new THREE.DirectionalLight(0xffffff, 14)];
const soil = new THREE.MeshLambertMaterial({ vertexColors: true });

const ship = new THREE.Group();
const hull = new THREE.Mesh(new THREE.ConeGeometry(1.8, 5, 8), new THREE.MeshLambertMaterial({ color: 0x8a7440 }));
const flame = new THREE.Mesh(new THREE.ConeGeometry(0.7, 5), new THREE.MeshBasicMaterial({ color: 0x9cd2ff }));
hull.rotateX(-Math.PI / 2); // A craft's nose is -Z.
flame.rotateX(Math.PI / 2).translateY(5);
ship.add(hull, flame).matrixAutoUpdate = false;

const starlight = new THREE.PointsMaterial({ size: 1.5, sizeAttenuation: false, vertexColors: true });
const stars = new THREE.Points(new THREE.BufferGeometry(), starlight);
stars.scale.setScalar(8e7);
stage.add(ship, stars, sun, new THREE.AmbientLight(0xffffff, 0.4));
document.body.append(renderer.domElement);

// Each key becomes a command, so the flight could be saved, replayed or sent to a server.
const held = new Set<string>();
const axis = (plus: string, minus: string) => Number(held.has(plus)) - Number(held.has(minus));
function onKey({ type, code, repeat }: KeyboardEvent) {
  if (repeat) return;
  if (type === "keydown") held.add(code);
  else held.delete(code);
  session.verbs.throttle("eagle", Number(held.has("Space")));
  session.verbs.rotate("eagle", axis("KeyS", "KeyW"), axis("KeyA", "KeyD"), axis("KeyQ", "KeyE"));
}
addEventListener("keydown", onKey);
addEventListener("keyup", onKey);

// A patch is the same object until its shape changes, so each is uploaded once.
const meshes = new Map<Patch, THREE.Mesh>();
function showGround(patches: Set<Patch>) {
  for (const [patch, mesh] of meshes) {
    if (patches.has(patch)) continue;
    mesh.removeFromParent().geometry.dispose();
    meshes.delete(patch);
  }
  for (const patch of patches) {
    if (!meshes.has(patch)) {
      const geometry = new THREE.BufferGeometry()
        .setIndex(new THREE.BufferAttribute(patch.indices, 1))
        .setAttribute("position", new THREE.BufferAttribute(patch.positions, 3))
        .setAttribute("normal", new THREE.BufferAttribute(patch.normals, 3))
        .setAttribute("color", new THREE.BufferAttribute(patch.colours, 3));
      const mesh = Object.assign(new THREE.Mesh(geometry, soil), { matrixAutoUpdate: false });
      meshes.set(patch, mesh);
      stage.add(mesh);
    }
    meshes.get(patch)!.matrix.fromArray(patch.matrix);
  }
}

function showStars({ directions, magnitudes, colours }: Scene["stars"]) {
  if (stars.geometry.getAttribute("position")?.array === directions) return;
  const dimmed = colours.map((part, at) => part * 2 ** (1 - magnitudes[Math.floor(at / 3)]!));
  stars.geometry.dispose();
  stars.geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(directions, 3))
    .setAttribute("color", new THREE.BufferAttribute(dimmed, 3));
}

let last = performance.now();
renderer.setAnimationLoop(() => {
  const elapsed = (performance.now() - last) / 1000;
  last += elapsed * 1000;
  session.frame(elapsed);
  const scene = session.scene({ width: innerWidth, height: innerHeight, elapsed });

  // Everything is in render space, whose origin follows the eye, so three.js needs no large numbers.
  const { position, orientation: turn, fieldOfView } = scene.eye;
  camera.position.copy(position);
  camera.quaternion.set(turn.x, turn.y, turn.z, turn.w);
  [camera.fov, camera.aspect] = [THREE.MathUtils.radToDeg(fieldOfView), innerWidth / innerHeight];
  camera.updateProjectionMatrix();
  sun.position.copy(scene.bodies.at(-1)?.light?.direction ?? sun.position);
  ship.matrix.fromArray(scene.crafts.matrices);
  flame.visible = scene.crafts.throttles[0]! > 0;
  showGround(new Set(ground.update()));
  showStars(scene.stars);

  const size = renderer.getSize(new THREE.Vector2());
  if (size.x !== innerWidth || size.y !== innerHeight || renderer.getPixelRatio() !== devicePixelRatio) {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
  }
  renderer.render(stage, camera);
  const { altitude, status } = session.entity("eagle");
  document.querySelector("output")!.value = `${altitude?.toFixed(0)} m, ${status}`;
});

// For the browser's console.
Object.assign(globalThis, { session, ground });
