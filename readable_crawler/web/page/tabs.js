// Tabs as the ARIA practices have them: one stop for Tab, and arrows, Home and End within.
import { byId } from "./dom.js";

export function setUpTabs(onSelect) {
  const tabs = [...document.querySelectorAll('[role="tab"]')];
  const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));

  function select(chosen) {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
    onSelect(panelOf(chosen));
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(tab));
    tab.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (target === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      tabs.at(target).focus();
      select(tabs.at(target));
    });
  });
  select(tabs[0]);
}
