// Draws the list of /xhr and /signed pages. TOKEN and the CARD template come from the page.
const PER_PAGE = 25;

async function openFilms(start) {
  const reply = await fetch(`/api/films?start=${start}&limit=${PER_PAGE}`);
  return reply.json();
}

async function sealedFilms(start) {
  const signature = ((TOKEN + start) * 7919) % 999983;
  const reply = await fetch(`/api/sealed?start=${start}&token=${TOKEN}&sig=${signature}`);
  const bytes = Uint8Array.from(atob(await reply.text()), (letter) => letter.charCodeAt(0) - signature);
  return JSON.parse(new TextDecoder().decode(bytes));
}

function escaped(value) {
  return String(value).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

async function draw() {
  const page = Number(new URL(location.href).searchParams.get("page") ?? 1);
  const read = location.pathname.startsWith("/signed/") ? sealedFilms : openFilms;
  const { data } = await read((page - 1) * PER_PAGE);
  const card = (film) => CARD.replace(/\$\{(\w+)\}|\$(\w+)/g, (_, braced, bare) => escaped(film[braced ?? bare]));
  document.getElementById("list").innerHTML = data.films.map(card).join("");
}

draw();
setInterval(() => fetch("/beacon", { method: "POST" }), 2000);
