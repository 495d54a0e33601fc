package opencli.host.sitemap;

import opencli.host.failure.ErrorCode;

/** Errors of sitemaps. */
public enum SitemapError implements ErrorCode {
  UNKNOWN_SITE,
  NO_SITEMAP,
  SITEMAP_ENTRY_NOT_FOUND,
  SITEMAP_EXISTS,
  SITEMAP_INVALID,
  SIGN_IN_REQUIRED;

  @Override
  public int exitStatus() {
    return this == UNKNOWN_SITE ? 2 : 1;
  }
}
