export const byId = (id) => document.getElementById(id);

/** A new element. Children that are strings stay text, whatever they hold. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const notice = (text) => element("p", { className: "notice" }, text);

/** Tell a screen reader. */
export function announce(text) {
  byId("status").textContent = text;
}
