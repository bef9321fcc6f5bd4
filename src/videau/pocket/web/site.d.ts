/** What the build tells the service worker. A file is fetched from `address`, and kept as `name`. */
type SiteFile = { name: string; address: string; size: number; hash: string; type: string; packed: boolean };
declare const SITE: { version: string; files: SiteFile[] };
