//! Shares as percentages that never round a rare event away.

/// A share to a tenth of a percent. It shows 0 or 100 only when it is just that.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * clamp_unless_whole(share, 0.001, 0.999))
}

/// A share to a whole percent. It shows 0 or 100 only when it is just that.
pub(crate) fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * clamp_unless_whole(share, 0.01, 0.99))
}

fn clamp_unless_whole(share: f64, least: f64, most: f64) -> f64 {
    if share > 0.0 && share < 1.0 { share.clamp(least, most) } else { share }
}
