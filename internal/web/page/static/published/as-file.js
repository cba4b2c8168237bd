// Says what to do when the page has been opened as a file, where a browser runs neither modules nor workers.

if (location.protocol === "file:") {
  const paragraph = (/** @type {string} */ text) => Object.assign(document.createElement("p"), { className: "lead", textContent: text });
  const notice = Object.assign(document.createElement("div"), { className: "home", role: "alert" });
  const command = paragraph("");
  command.append(Object.assign(document.createElement("code"), { textContent: "python3 -m http.server --bind 127.0.0.1" }));
  notice.append(
    Object.assign(document.createElement("h1"), { textContent: "This page needs a web address" }),
    paragraph("A browser does not let it run from a file. Copy its folder to any static host, such as GitHub Pages."),
    paragraph("To try it on this computer, run this in the folder, and open http://localhost:8000"),
    command);
  document.body.replaceChildren(notice);
}
