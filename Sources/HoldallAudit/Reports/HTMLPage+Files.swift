extension HTMLPage {
    /// The files of the zoomed folder, largest first. Only the rows in view exist.
    static let filesScript: String = #"""
        const rowHeight = 26, tallestList = 8e6, list = byId("list");
        const bySize = names.map((_, item) => item).filter(item => !isFolder(item)).sort((a, b) => sizes[b] - sizes[a]);
        const fold = text => text.normalize().toLowerCase();
        let listed = [], folded;

        function filterFiles() {
          const words = fold(byId("search").value).split(" ").filter(Boolean), fate = Number(byId("fate").value);
          if (words.length) folded ??= paths.map(fold);
          listed = bySize.filter(item => item > zoomed && item < ends[zoomed] && (fate < 0 || fateOf(item) === fate)
            && words.every(word => folded[item].includes(word)));
          const bytes = listed.reduce((sum, item) => sum + sizes[item], 0);
          byId("count").textContent = filesText(listed.length) + ", " + sizeText(bytes);
          // Browsers cap an element's height, so a very long list scrolls in proportion.
          byId("extent").style.height = Math.min(listed.length * rowHeight, tallestList) + "px";
          list.scrollTop = 0;
          drawRows();
        }

        function drawRows() {
          const hidden = listed.length * rowHeight - list.clientHeight;
          const offset = hidden > 0 ? hidden * list.scrollTop / (list.scrollHeight - list.clientHeight) : 0;
          const first = Math.floor(offset / rowHeight);
          byId("rows").style.transform = `translateY(${list.scrollTop - offset % rowHeight}px)`;
          byId("rows").replaceChildren(...listed.slice(first, first + 20).map(item => element("div", "row",
            Object.assign(element("span", "dot fate" + fateOf(item), paths[item]), {title: paths[item]}),
            element("span", "muted", report.reasons[reasons[item]].summary),
            element("span", "", sizeText(sizes[item])))));
        }

        list.onscroll = drawRows;
        byId("search").oninput = byId("fate").onchange = filterFiles;
        zoom(0);

        """#
}
