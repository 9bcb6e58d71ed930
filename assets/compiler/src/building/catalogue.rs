//! A world's plans: its own, and those of the stock that it uses.

use std::{collections::BTreeMap, rc::Rc, sync::LazyLock};

use toml::Spanned;

use super::Blueprint;
use crate::{
    context::CompileContext,
    error::Result,
    source::{Index, Source, Written, schema::Plan},
};

const MAX_PLANS: usize = 1000;

static STOCK: LazyLock<Source> =
    LazyLock::new(|| Source::stock("stock plans", include_str!("stock.toml")));

/// Both are by name, in lower case.
#[derive(Default)]
pub(crate) struct Catalogue<'s> {
    own: BTreeMap<String, Rc<Blueprint<'s>>>,
    stock: BTreeMap<String, Rc<Blueprint<'s>>>,
}

impl<'s> Catalogue<'s> {
    pub(crate) fn compile(source: &'s Source, context: &mut CompileContext) -> Result<Self> {
        let (mut catalogue, mut names) = (Self::default(), Index::of("plan"));
        for (index, plan) in source.all(|it| &it.plan).enumerate() {
            let name = plan.part(|plan| &plan.name);
            name.limit("plans", index + 1, MAX_PLANS)?;
            names.add(name.get_ref(), name, ())?;
            let like = plan
                .each(|plan| &plan.like)
                .next()
                .map(|like| catalogue.find(like.get_ref(), like, context));
            let blueprint = Blueprint::compile(plan, like.transpose()?.as_deref(), context)?;
            catalogue.own.insert(name.get_ref().to_lowercase(), blueprint.into());
        }
        Ok(catalogue)
    }

    pub(crate) fn find<T>(
        &mut self,
        name: &str,
        asked_at: Written<Spanned<T>>,
        context: &mut CompileContext,
    ) -> Result<Rc<Blueprint<'s>>> {
        let key = name.to_lowercase();
        match (self.own.get(&key), stock_plan(&key)) {
            (Some(own), _) => Ok(Rc::clone(own)),
            (None, Some(plan)) => self.of_stock(plan, context),
            (None, None) => {
                let stock = STOCK.all(|it| &it.plan).map(|plan| plan.item.name.get_ref());
                Err(asked_at.unknown(
                    "plan",
                    name,
                    self.own.keys().chain(stock.filter(|&it| !self.own.contains_key(it))),
                ))
            }
        }
    }

    fn of_stock(
        &mut self,
        plan: Written<'s, Plan>,
        context: &mut CompileContext,
    ) -> Result<Rc<Blueprint<'s>>> {
        if let Some(known) = self.stock.get(plan.name.get_ref()) {
            return Ok(Rc::clone(known));
        }
        let like = plan
            .like
            .as_ref()
            .and_then(|like| stock_plan(like.get_ref()))
            .map(|like| self.of_stock(like, context));
        let blueprint = Rc::new(Blueprint::compile(plan, like.transpose()?.as_deref(), context)?);
        self.stock.insert(plan.name.get_ref().clone(), Rc::clone(&blueprint));
        Ok(blueprint)
    }
}

fn stock_plan(key: &str) -> Option<Written<'static, Plan>> {
    STOCK.all(|it| &it.plan).find(|plan| plan.name.get_ref() == key)
}
