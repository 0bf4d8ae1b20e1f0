// The search box and the filters, kept in step with the URL.
import { ask } from "./api.js";
import { byId } from "./dom.js";

const TYPING_PAUSE_MS = 150;
const form = byId("selection");
const inputs = [...form.elements].filter(({ name }) => name);
const filters = inputs.filter(({ name }) => name !== "q");
let facetsLoaded = null;
let sentQuery = null; // what the form last put in the URL
let lastChanged = null;

const query = () => String(new URLSearchParams(inputs.filter(({ value }) => value).map(({ name, value }) => [name, value])));

export function showSelection(parameters) {
  if (String(parameters) !== sentQuery) {
    [sentQuery, lastChanged] = [null, null];
    for (const input of inputs) setValue(input, parameters.get(input.name) ?? "");
  }
  const count = filters.filter(({ value }) => value).length;
  Object.assign(byId("filter-count"), { textContent: count || "", hidden: !count });
  byId("filters").open ||= count > 0;
  facetsLoaded ??= ask("archive/facets").then(offerFacets, () => (facetsLoaded = null));
}

export function onSelectionChange(react) {
  let pause = null;
  const changed = (input) => {
    clearTimeout(pause);
    if (query() === sentQuery || form.hidden) return;
    const goesOn = input === lastChanged && input.matches("input");
    [sentQuery, lastChanged] = [query(), input];
    react(sentQuery, { goesOn });
  };
  form.addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    pause = setTimeout(() => changed(target), TYPING_PAUSE_MS);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input") && !event.isComposing) changed(event.target);
  });
  byId("clear-filters").addEventListener("click", ({ target }) => {
    for (const input of filters) input.value = "";
    changed(target);
  });
}

function setValue(input, value) {
  if (input.options && ![...input.options].some((option) => option.value === value)) input.add(new Option(value, value));
  input.value = value;
}

function offerFacets({ site, language, tag }) {
  const option = ([value, count]) => new Option(`${value} (${count.toLocaleString("en")})`, value);
  for (const [select, values] of [[byId("site"), site], [byId("language"), language]]) {
    const { value } = select;
    select.replaceChildren(select.options[0], ...values.map(option));
    setValue(select, value);
  }
  byId("tags").replaceChildren(...tag.map(option));
}
