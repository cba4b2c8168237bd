// Where the page is: on the server of play web, or in a folder that play publish has written.

export const published = document.documentElement.hasAttribute("data-published");

/** The path of the page's folder, which on the server is "/". */
export const folder = new URL("../..", import.meta.url).pathname;
