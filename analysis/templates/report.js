for (const search of document.querySelectorAll("input[type=search]")) {
  const rows = [...search.closest("details").querySelectorAll("tbody tr")];
  const texts = rows.map(row => [...row.cells].map(cell => cell.textContent).join(" ").toLowerCase());
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    rows.forEach((row, at) => (row.hidden = !words.every(word => texts[at].includes(word))));
    search.nextElementSibling.value = `${rows.filter(row => !row.hidden).length} / ${rows.length}`;
  });
}
