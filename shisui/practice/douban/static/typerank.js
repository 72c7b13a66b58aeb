// Draws the ranking, and fetches twenty more films whenever its end scrolls into view.
const PAGE_SIZE = 20;
const address = new URLSearchParams(location.search);
const ranking = new URLSearchParams({ type: address.get("type"), interval_id: address.get("interval_id") ?? "100:90" });
const panel = document.querySelector(".movie-list-panel.pictext");
const listEnd = document.querySelector(".list-end");

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const div = (className, ...children) => element("div", { className }, ...children);
const span = (className, ...children) => element("span", { className }, ...children);

function draw(film) {
  const poster = element("img", { className: "movie-img", loading: "lazy", alt: "", src: film.cover_url });
  poster.dataset.original = film.cover_url;
  const name = div(
    "movie-name",
    span("movie-name-text", element("a", { href: film.url }, film.title)),
    film.is_playable ? span("playable-sign", "[可播放]") : "",
    span("rank-num", film.rank),
  );
  const info = div(
    "movie-info",
    name,
    div("movie-crew", film.actors.join(" / ")),
    div("movie-misc", [film.release_date.slice(0, 4), ...film.regions, ...film.types].join(" / ")),
    div(
      "movie-rating",
      span(`bigstar${film.rating[1]}`),
      span("rating_num", film.score),
      span("comment-num", `${film.vote_count}人评价`),
    ),
  );
  return div(
    `movie-list-item ${film.is_playable ? "playable" : "unplayable"} unwatched`,
    div("movie-content", element("a", { href: film.url }, poster), info),
  );
}

async function load(path) {
  const reply = await fetch(path);
  return reply.json();
}

async function showMore() {
  watcher.unobserve(listEnd);
  listEnd.textContent = "加载中…";
  const films = await load(`/j/chart/top_list?${ranking}&action=&start=${panel.children.length}&limit=${PAGE_SIZE}`);
  panel.append(...films.map(draw));
  const hasMore = films.length === PAGE_SIZE;
  listEnd.textContent = hasMore ? "" : "没有更多了";
  if (hasMore) watcher.observe(listEnd);
}

const watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMore(), {
  rootMargin: "200px",
});

load(`/j/chart/top_list_count?${ranking}`).then(({ total }) => {
  document.querySelector(".operator-count").textContent = `共 ${total} 部`;
  showMore();
});
