// Says so when a link names a finding that the page does not hold.
(() => {
  const notice = document.getElementById("absent");
  function check() {
    const id = location.hash.slice(1);
    notice.hidden = !id.startsWith("finding-") || document.getElementById(id) !== null;
    if (!notice.hidden) notice.scrollIntoView({ block: "center" });
  }
  addEventListener("hashchange", check);
  check();
})();
